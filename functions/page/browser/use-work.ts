import { useLayoutEffect, useMemo, useState } from 'preact/hooks';

export interface WorkState<T> {
  isWorking: boolean;
  /** Undefined until it is solved, and for good if it cannot be. */
  value?: T;
  /** From 0 to 1, for work that tells. */
  progress?: number;
}

export type Work<Input, T> = (
  input: Input,
  signal: AbortSignal,
  report: (progress: number) => void,
) => Promise<T | undefined>;

/** Does `work` whenever the input changes, and aborts it if the input changes first. With no input, nothing is done. */
export function useWork<Input, T>(input: Input | undefined, work: Work<Input, T>): WorkState<T> {
  const [state, setState] = useState<WorkState<T> & { input?: Input }>({ isWorking: false });
  useLayoutEffect(() => {
    if (input === undefined) return undefined;
    const life = new AbortController();
    const show = (next: WorkState<T>): void => {
      if (!life.signal.aborted) setState({ ...next, input });
    };
    work(input, life.signal, (progress) => show({ isWorking: true, progress })).then(
      (value) => show({ isWorking: false, value }),
      () => show({ isWorking: false }),
    );
    return () => life.abort();
  }, [input]);
  return useMemo(() => (state.input === input ? state : { isWorking: input !== undefined }), [state, input]);
}

/** "Working out the odds… 40%". */
export function workingLine(what: string, { progress }: WorkState<unknown>): string {
  return `Working out ${what}…${progress === undefined || progress === 1 ? '' : ` ${Math.floor(100 * progress)}%`}`;
}
