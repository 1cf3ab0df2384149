import { createResultsApp } from '../../functions/results/app.js';
import { resultJobs } from '../../functions/results/jobs.js';
import { createRunApp } from '../../functions/run/app.js';
import { runJobs } from '../../functions/run/jobs.js';
import { DiskStore } from '../../functions/store/disk.js';
import { StoreUnavailableError } from '../../functions/store/store.js';
import { scratchFolder } from './files.js';
import { formOf } from './form.js';

/** A store that records its calls, and fails those for which `failing` says 'before' or 'after' their effect. */
export function watched(store) {
  const wrapper = { sweep: () => store.sweep?.(), calls: [], failing: (_method, _key) => undefined };
  for (const method of ['get', 'putIfAbsent', 'putIfUnchanged', 'list', 'delete', 'deleteIfUnchanged']) {
    wrapper[method] = async (key, ...rest) => {
      wrapper.calls.push(`${method} ${key}`);
      const when = wrapper.failing(method, key);
      const result = when === 'before' ? undefined : await store[method](key, ...rest);
      if (when) throw new StoreUnavailableError('under test', new Error('down'));
      return result;
    };
  }
  return wrapper;
}

/** Both functions, in this process. */
export function localFunctions({
  folder = scratchFolder(),
  store = watched(new DiskStore(folder)),
  publicUrl = 'https://brawl.example',
} = {}) {
  const errors = [];
  const logError = (error) => errors.push(error);
  const run = createRunApp({ store, publicUrl, jobs: runJobs, logError });
  const results = createResultsApp({ store, jobs: resultJobs, logError });
  const post = (route, parts) => run.request(route, { method: 'POST', body: formOf(parts) });
  return {
    folder,
    store,
    errors,
    run,
    results,
    post,
    create: async (route, parts) => (await post(route, parts)).json(),
  };
}

export const writesTo = ({ store }) => store.calls.filter((call) => !/^(list|get) /.test(call));
