import { Duration } from 'aws-cdk-lib';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import {
  Architecture,
  Code,
  Function,
  type FunctionUrl,
  type FunctionUrlAuthType,
  Runtime,
} from 'aws-cdk-lib/aws-lambda';
import { Construct } from 'constructs';
import { logGroup } from './logs.js';
import { acknowledge } from './nag.js';
import { bundleOf } from './paths.js';

interface WebFunctionProps {
  bundle: 'run' | 'results';
  authType: FunctionUrlAuthType;
  memorySize: number;
  environment: Record<string, string>;
  maxConcurrency: number | undefined;
}

/** A built bundle behind a Function URL. Its role starts with nothing but its own logs. */
export class WebFunction extends Construct {
  readonly role: Role;
  readonly lambda: Function;
  readonly url: FunctionUrl;

  constructor(
    scope: Construct,
    id: string,
    { bundle, authType, memorySize, environment, maxConcurrency }: WebFunctionProps,
  ) {
    super(scope, id);
    const logs = logGroup(this);
    this.role = new Role(this, 'Role', { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
    logs.grantWrite(this.role);

    this.lambda = new Function(this, 'Function', {
      code: Code.fromAsset(bundleOf(bundle)),
      handler: 'index.handler',
      runtime: Runtime.NODEJS_24_X,
      architecture: Architecture.ARM_64,
      timeout: Duration.seconds(60),
      role: this.role,
      logGroup: logs,
      memorySize,
      environment,
      reservedConcurrentExecutions: maxConcurrency,
    });
    this.url = this.lambda.addFunctionUrl({ authType });
    acknowledge(
      this.lambda,
      'L1',
      'Node 24 is supported until April 2028, and is the newest on which these libraries have been run.',
    );
  }
}
