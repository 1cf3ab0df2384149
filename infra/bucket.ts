import { Duration, RemovalPolicy } from 'aws-cdk-lib';
import { BlockPublicAccess, Bucket, BucketEncryption, type IBucket } from 'aws-cdk-lib/aws-s3';
import type { Construct } from 'constructs';
import { acknowledge } from './nag.js';
import type { StackSettings } from './settings.js';

/** S3 rounds this up to the next midnight UTC, and docs/privacy.md promises at most 7 days. */
const OLD_VERSION_DAYS = 6;

export function resultsBucket(scope: Construct, { adoptBucket, resultDays }: StackSettings): IBucket {
  if (adoptBucket) return Bucket.fromBucketName(scope, 'AdoptedBucket', adoptBucket);

  // Only a first deployment that fails takes the bucket with it. It is empty then, and each try would leave one behind.
  const removalPolicy = RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE;
  const bucket = new Bucket(scope, 'Bucket', {
    blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
    encryption: BucketEncryption.S3_MANAGED,
    enforceSSL: true,
    removalPolicy,
    versioned: true,
    lifecycleRules: [
      { noncurrentVersionExpiration: Duration.days(OLD_VERSION_DAYS), expiredObjectDeleteMarker: true },
      ...(resultDays ? [{ prefix: 'results/', expiration: Duration.days(resultDays) }] : []),
    ],
  });
  // The policy is what demands TLS, so it must outlive the stack too.
  bucket.policy?.applyRemovalPolicy(removalPolicy);
  acknowledge(
    bucket,
    'S1',
    'Access logs would be a list of result ids, and an id is all that guards a result.',
  );
  return bucket;
}
