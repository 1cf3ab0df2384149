import {
  DeleteObjectCommand,
  GetObjectCommand,
  ListObjectsV2Command,
  PutObjectCommand,
  S3Client,
  type S3ClientConfig,
} from '@aws-sdk/client-s3';
import { getSignedUrl } from '@aws-sdk/s3-request-presigner';
import { type Stored, StoreUnavailableError, type WholeStore } from './store.js';

const MAX_ATTEMPTS = 3;
const CONNECTION_TIMEOUT_MS = 2_000;
const REQUEST_TIMEOUT_MS = 4_000;
/** For a whole call, with its retries and its body. Two in a row fit in a function's time. */
const CALL_TIMEOUT_MS = 13_000;
const PRESIGNED_SECONDS = 300;

const nameOf = (error: unknown): string => (error instanceof Error ? error.name : '');

export class S3Store implements WholeStore {
  private readonly client: S3Client;

  constructor(
    private readonly bucket: string,
    config: S3ClientConfig = {},
  ) {
    this.client = new S3Client({
      maxAttempts: MAX_ATTEMPTS,
      requestHandler: {
        connectionTimeout: CONNECTION_TIMEOUT_MS,
        requestTimeout: REQUEST_TIMEOUT_MS,
        throwOnRequestTimeout: true,
      },
      // The signature already covers each body's SHA-256, and a second checksum slows a cold start.
      requestChecksumCalculation: 'WHEN_REQUIRED',
      responseChecksumValidation: 'WHEN_REQUIRED',
      // Other servers that speak S3 rarely have a host name for each bucket.
      forcePathStyle: Boolean(
        config.endpoint ?? process.env.AWS_ENDPOINT_URL_S3 ?? process.env.AWS_ENDPOINT_URL,
      ),
      ...config,
    });
  }

  get(key: string): Promise<Stored | undefined> {
    return this.call(async (options) => {
      try {
        const { Body, ETag = '' } = await this.client.send(
          new GetObjectCommand({ Bucket: this.bucket, Key: key }),
          options,
        );
        return { bytes: new Uint8Array((await Body?.transformToByteArray()) ?? []), version: ETag };
      } catch (error) {
        if (nameOf(error) === 'NoSuchKey') return undefined;
        // To a role that may list only some folders, S3 can answer 403 for a missing key. A list tells which it is.
        if (nameOf(error) === 'AccessDenied' && !(await this.list(key)).includes(key)) return undefined;
        throw error;
      }
    });
  }

  putIfAbsent(key: string, bytes: Uint8Array): Promise<string | undefined> {
    return this.put(key, bytes, { IfNoneMatch: '*' });
  }

  putIfUnchanged(key: string, bytes: Uint8Array, version: string): Promise<string | undefined> {
    return this.put(key, bytes, { IfMatch: version });
  }

  async list(folder: string): Promise<string[]> {
    const keys: string[] = [];
    let token: string | undefined;
    do {
      const command = new ListObjectsV2Command({
        Bucket: this.bucket,
        Prefix: folder,
        ContinuationToken: token,
      });
      const page = await this.call((options) => this.client.send(command, options));
      keys.push(...(page.Contents ?? []).flatMap(({ Key }) => Key ?? []));
      token = page.NextContinuationToken;
    } while (token);
    return keys;
  }

  listDeep(folder: string): Promise<string[]> {
    return this.list(folder);
  }

  async delete(key: string): Promise<void> {
    await this.call((options) =>
      this.client.send(new DeleteObjectCommand({ Bucket: this.bucket, Key: key }), options),
    );
  }

  async deleteIfUnchanged(key: string, version: string): Promise<boolean> {
    const command = new DeleteObjectCommand({ Bucket: this.bucket, Key: key, IfMatch: version });
    return (await this.conditionally((options) => this.client.send(command, options))) !== undefined;
  }

  presign(key: string, { type, disposition }: { type: string; disposition: string }): Promise<string> {
    const headers = { ResponseContentType: type, ResponseContentDisposition: disposition };
    const command = new GetObjectCommand({ Bucket: this.bucket, Key: key, ...headers });
    return this.call(() => getSignedUrl(this.client, command, { expiresIn: PRESIGNED_SECONDS }));
  }

  private put(
    key: string,
    bytes: Uint8Array,
    condition: { IfNoneMatch: '*' } | { IfMatch: string },
  ): Promise<string | undefined> {
    const command = new PutObjectCommand({ Bucket: this.bucket, Key: key, Body: bytes, ...condition });
    return this.conditionally(async (options) => (await this.client.send(command, options)).ETag ?? '');
  }

  /** Undefined if the request's condition is not met. */
  private conditionally<T>(
    send: (options: { abortSignal: AbortSignal }) => Promise<T>,
  ): Promise<T | undefined> {
    return this.call(async (options) => {
      for (let attempt = 1; ; attempt++) {
        try {
          return await send(options);
        } catch (error) {
          if (['PreconditionFailed', 'NoSuchKey'].includes(nameOf(error))) return undefined;
          // S3 answers 409 when two conditional writes race, and the SDK does not retry that.
          if (nameOf(error) !== 'ConditionalRequestConflict' || attempt === MAX_ATTEMPTS) throw error;
        }
      }
    });
  }

  private async call<T>(task: (options: { abortSignal: AbortSignal }) => Promise<T>): Promise<T> {
    try {
      return await task({ abortSignal: AbortSignal.timeout(CALL_TIMEOUT_MS) });
    } catch (error) {
      throw new StoreUnavailableError(`the bucket ${this.bucket}`, error);
    }
  }
}
