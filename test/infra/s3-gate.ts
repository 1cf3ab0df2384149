// The S3 server knows nothing of IAM, so a gate in front of it holds each request against one role's policy.
import { once } from 'node:events';
import { createServer, request as httpRequest } from 'node:http';
import { expect, onTestFinished } from 'vitest';

const OBJECT_ACTIONS = {
  GET: 's3:GetObject',
  HEAD: 's3:GetObject',
  PUT: 's3:PutObject',
  DELETE: 's3:DeleteObject',
};
const DENIED = '<Error><Code>AccessDenied</Code><Message>Access Denied</Message></Error>';

/** A role's statements on the bucket, as an action and the pattern of the keys, or the listed prefixes, that it is for. */
export function grantsOf(template, rolePrefix) {
  const statements = Object.values(template.findResources('AWS::IAM::Policy'))
    .filter(({ Properties }) => Properties.Roles[0].Ref.startsWith(rolePrefix))
    .flatMap(({ Properties }) => Properties.PolicyDocument.Statement);
  return statements.flatMap(({ Action, Resource, Condition }) =>
    [Action]
      .flat()
      .filter((action) => action.startsWith('s3:'))
      .flatMap((action) =>
        [Resource].flat().flatMap((resource) => {
          const keys = resource['Fn::Join']?.[1].at(-1).slice(1);
          if (action !== 's3:ListBucket') return keys ? [{ action, pattern: keys }] : [];
          return keys
            ? []
            : [Condition?.StringLike['s3:prefix'] ?? '*'].flat().map((pattern) => ({ action, pattern }));
        }),
      ),
  );
}

/** Each action that S3 asks for, with its key or prefix. */
function needsOf({ method, url, headers }) {
  const { pathname, searchParams } = new URL(url, 'http://s3.invalid');
  const key = decodeURIComponent(pathname).split('/').slice(2).join('/');
  if (!key)
    return [
      [
        searchParams.has('list-type') ? 's3:ListBucket' : `${method} bucket`,
        searchParams.get('prefix') ?? '',
      ],
    ];
  return [[OBJECT_ACTIONS[method] ?? method, key], ...(headers['if-match'] ? [['s3:GetObject', key]] : [])];
}

export async function s3Gate(endpoint, grants) {
  const unused = new Set(grants);
  const denied = [];
  const allows = (action, key) => {
    const grant = grants.find(
      (one) => one.action === action && new RegExp(`^${one.pattern.replaceAll('*', '.*')}$`).test(key),
    );
    unused.delete(grant);
    return grant !== undefined;
  };

  const server = createServer((request, response) => {
    const lacking = needsOf(request).filter(([action, key]) => !allows(action, key));
    denied.push(...lacking.map((need) => need.join(' ')));
    if (lacking.length > 0) return void response.writeHead(403).end(DENIED);
    const { method, url, headers } = request;
    const onward = httpRequest(endpoint + url, { method, headers }, (answer) => {
      // Only a role that may list the whole bucket is surely told that a key is missing.
      const isHidden = method === 'GET' && answer.statusCode === 404 && !allows('s3:ListBucket', '');
      if (isHidden) answer.resume().on('end', () => response.writeHead(403).end(DENIED));
      else answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    request.pipe(onward.on('error', () => response.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  // Here, so that a test that hangs for want of a right also says which.
  onTestFinished(() => {
    server.close();
    expect(denied).toEqual([]);
  });
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    unused: () => [...unused].map(({ action, pattern }) => `${action} ${pattern}`),
  };
}
