import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { CreateBucketCommand, ListObjectsV2Command, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';

// These are apart from s3-server.ts because the global setup imports that, and Vitest takes seconds to load the SDK there.

/** Tries for a minute, since the server may still be starting. */
async function send(endpoint, command) {
  const client = new S3Client({ endpoint, forcePathStyle: true, maxAttempts: 1 });
  for (let attempt = 0; ; attempt++) {
    try {
      return await client.send(command);
    } catch (error) {
      if (attempt === 300) throw error;
      await sleep(200);
    }
  }
}

export async function newBucket(endpoint) {
  const Bucket = `test-${randomUUID()}`;
  const ready = { Bucket, Key: 'ready', Body: 'ready' };
  await send(endpoint, new CreateBucketCommand({ Bucket }));
  const { ETag } = await send(endpoint, new PutObjectCommand(ready));
  // A new SeaweedFS holds conditional writes for some 12 seconds more, which can use up all of the store's attempts.
  await send(endpoint, new PutObjectCommand({ ...ready, IfMatch: ETag }));
  return Bucket;
}

export async function keysIn(endpoint, Bucket, Prefix) {
  const { Contents = [] } = await send(endpoint, new ListObjectsV2Command({ Bucket, Prefix }));
  return Contents.map(({ Key }) => Key);
}
