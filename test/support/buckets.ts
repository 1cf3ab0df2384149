import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { CreateBucketCommand, ListObjectsV2Command, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';

const clientFor = (endpoint) => new S3Client({ endpoint, forcePathStyle: true, maxAttempts: 1 });

/** Tries for a minute, since the server may still be starting. */
async function eventually(action) {
  for (let attempt = 0; ; attempt++) {
    try {
      return await action();
    } catch (error) {
      if (attempt === 300) throw error;
      await sleep(200);
    }
  }
}

export async function newBucket(endpoint) {
  const Bucket = `test-${randomUUID()}`;
  await eventually(() => clientFor(endpoint).send(new CreateBucketCommand({ Bucket })));
  const { ETag } = await eventually(() =>
    clientFor(endpoint).send(new PutObjectCommand({ Bucket, Key: 'ready', Body: 'ready' })),
  );
  // A new SeaweedFS holds conditional writes for some 12 seconds more, which is longer than the store waits.
  await eventually(() =>
    clientFor(endpoint).send(new PutObjectCommand({ Bucket, Key: 'ready', Body: 'ready', IfMatch: ETag })),
  );
  return Bucket;
}

export async function keysIn(endpoint, Bucket, Prefix) {
  const { Contents = [] } = await eventually(() =>
    clientFor(endpoint).send(new ListObjectsV2Command({ Bucket, Prefix })),
  );
  return Contents.map(({ Key }) => Key);
}
