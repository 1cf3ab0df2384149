/** The promise's value, or undefined if it takes longer than this. The work behind it goes on. */
export async function atMost<T>(milliseconds: number, promise: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise<undefined>(
    (resolve) => (timer = setTimeout(() => resolve(undefined), milliseconds)),
  );
  return Promise.race([promise, timeout]).finally(() => clearTimeout(timer));
}
