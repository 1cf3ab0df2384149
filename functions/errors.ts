import type { ProblemDetails } from '../core/api/answers.js';
import { StoreUnavailableError } from './store/store.js';

export function problemResponse(
  details: Omit<ProblemDetails, 'problems'> & Partial<ProblemDetails>,
): Response {
  const headers = {
    'content-type': 'application/problem+json',
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
    ...(details.status === 503 && { 'retry-after': '5' }),
  };
  return new Response(JSON.stringify({ problems: [], ...details }), { status: details.status, headers });
}

/** What a caller may be told of an error. The cause, which can name a bucket or a path, goes only to the log. */
export function explainError(error: Error): Required<Pick<ProblemDetails, 'title' | 'status' | 'detail'>> {
  if (error instanceof StoreUnavailableError) {
    return {
      status: 503,
      title: 'The results cannot be reached',
      detail: 'Nothing is lost. Try again in a minute.',
    };
  }
  // By its name, since an error that comes from a worker thread has lost its class.
  if (error.name === 'NewerVersionError')
    return { status: 501, title: 'This result is from a newer Spellbrawl', detail: error.message };
  return { status: 500, title: 'Something went wrong', detail: 'The fault is ours, and it has been logged.' };
}
