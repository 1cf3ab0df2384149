import { handle } from 'hono/aws-lambda';
import { requiredSetting } from '../lambda-settings.js';
import { S3Store } from '../store/s3.js';
import { createRunApp } from './app.js';
import { runJobs } from './jobs.js';

export const handler = handle(
  createRunApp({
    store: new S3Store(requiredSetting('SPELLBRAWL_BUCKET')),
    publicUrl: requiredSetting('SPELLBRAWL_PUBLIC_URL'),
    jobs: runJobs,
    logError: console.error,
  }),
);
