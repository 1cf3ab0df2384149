// The least that a function on S3 can be: one call with the SDK.
import { GetObjectCommand, S3Client } from '@aws-sdk/client-s3';

const client = new S3Client({ forcePathStyle: true });

export async function handler() {
  const { Body } = await client.send(
    new GetObjectCommand({ Bucket: process.env.SPELLBRAWL_BUCKET, Key: 'ready' }),
  );
  return { statusCode: 200, body: await Body.transformToString() };
}
