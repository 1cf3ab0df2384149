const WRITE = /^(?:POST|PATCH) \/channels\/(\d+)\/messages(?:\/\d+)?$/;

function refusal(ms, headers) {
  return {
    status: 429,
    headers: { 'retry-after': String(ms / 1000), ...headers },
    json: {
      message: 'You are being rate limited.',
      retry_after: ms / 1000,
      global: 'x-ratelimit-global' in headers,
    },
  };
}

/** Makes a stand-in take 50 requests in any one second, and 5 posts or edits a channel in 5 seconds. Returns a count of its refusals. */
export function enforceRateLimits(discord) {
  const refused = { global: 0, channel: 0 };
  const buckets = new Map();
  let lastSecond = [];

  function limit(proceed, { method, path }) {
    const now = Date.now();
    lastSecond = lastSecond.filter((time) => now - time < 1000);
    if (lastSecond.length >= 50) {
      refused.global++;
      return refusal(lastSecond[0] + 1000 - now, {
        'x-ratelimit-global': 'true',
        'x-ratelimit-scope': 'global',
      });
    }
    lastSecond.push(now);

    const channelId = WRITE.exec(`${method} ${path}`)?.[1];
    if (!channelId) return proceed();
    if (!(buckets.get(channelId)?.until > now)) buckets.set(channelId, { left: 5, until: now + 5000 });
    const bucket = buckets.get(channelId);
    const isSpent = bucket.left === 0;
    if (isSpent) refused.channel++;
    else bucket.left--;
    const headers = {
      'x-ratelimit-bucket': 'writes',
      'x-ratelimit-limit': '5',
      'x-ratelimit-remaining': String(bucket.left),
      'x-ratelimit-reset-after': String((bucket.until - now) / 1000),
    };
    return isSpent ? refusal(bucket.until - now, headers) : { ...proceed(), headers };
  }

  discord.intercept(({ path }) => !/^\/(interactions|webhooks)\//.test(path), limit, Infinity);
  return refused;
}
