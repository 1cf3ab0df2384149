// Stands in for the SDK's chain of credential providers in the two functions. Lambda puts the role's keys in the
// environment, and the rest of the chain (SSO, STS, profiles) is a fifth of a bundle to parse at every cold start.
export { fromEnv as defaultProvider } from '@aws-sdk/credential-provider-env';
