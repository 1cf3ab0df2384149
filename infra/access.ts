import { Stack } from 'aws-cdk-lib';
import { PolicyStatement, type Role } from 'aws-cdk-lib/aws-iam';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import { acknowledge } from './nag.js';

/** CDK's own grants add actions that the code never calls, so each is named here. */
export function allowInFolder(role: Role, bucket: IBucket, folder: string, actions: string[]): void {
  const objects = bucket.arnForObjects(`${folder}/*`);
  role.addToPolicy(new PolicyStatement({ actions, resources: [objects] }));
  acknowledge(
    role,
    `IAM5[Resource::${asNagWritesIt(Stack.of(role).resolve(objects))}]`,
    `Keys under ${folder}/ are made as it runs, so they cannot be listed here.`,
  );
}

/** Lets a role list these folders and no others, since a list of results would give away the ids that guard them. */
export function allowListing(role: Role, bucket: IBucket, folders: string[]): void {
  const conditions = { StringLike: { 's3:prefix': folders.map((folder) => `${folder}/*`) } };
  role.addToPolicy(
    new PolicyStatement({ actions: ['s3:ListBucket'], resources: [bucket.bucketArn], conditions }),
  );
}

/** cdk-nag names a wildcard finding after its resource, with each reference in angle brackets. */
function asNagWritesIt(value: unknown): string {
  if (typeof value === 'string') return value;
  const part = value as { Ref?: string; 'Fn::GetAtt'?: string[]; 'Fn::Join'?: [string, unknown[]] };
  return (
    part['Fn::Join']?.[1].map(asNagWritesIt).join('') ?? `<${part.Ref ?? part['Fn::GetAtt']?.join('.')}>`
  );
}
