import { handle } from 'hono/aws-lambda';
import { requiredSetting } from '../lambda-settings.js';
import { S3Store } from '../store/s3.js';
import { createResultsApp } from './app.js';
import { resultJobs } from './jobs.js';

const app = createResultsApp({
  store: new S3Store(requiredSetting('SPELLBRAWL_BUCKET')),
  jobs: resultJobs,
  logError: console.error,
  contact: process.env.SPELLBRAWL_CONTACT,
});

// Always base64: an upload's bytes need not be UTF-8, and an answer's size then follows from its length alone.
export const handler = handle(app, { isContentTypeBinary: () => true });
