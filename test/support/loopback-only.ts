// Whatever this machine has set, no test may reach AWS, Discord or a metadata service.
for (const name of Object.keys(process.env)) {
  const isForTests = name.startsWith('SPELLBRAWL_TEST_');
  if (/^(AWS_|CDK_|DISCORD_|SPELLBRAWL_|NO_COLOR$)/.test(name) && !isForTests) delete process.env[name];
}

/** Nothing listens on the discard port. */
export const NOWHERE = 'http://127.0.0.1:9';

Object.assign(process.env, {
  AWS_ACCESS_KEY_ID: 'test',
  AWS_SECRET_ACCESS_KEY: 'testsecret',
  AWS_REGION: 'us-east-1',
  AWS_ENDPOINT_URL: NOWHERE,
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_CONFIG_FILE: '/dev/null',
  AWS_SHARED_CREDENTIALS_FILE: '/dev/null',
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
  CDK_DISABLE_CLI_TELEMETRY: 'true',
  DISCORD_API_URL: `${NOWHERE}/api`,
});
