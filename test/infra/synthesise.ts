import { App, Validations } from 'aws-cdk-lib';
import { Template } from 'aws-cdk-lib/assertions';
import { AwsSolutionsChecks } from 'cdk-nag';
import { context } from '../../cdk.json';
import { readSettings } from '../../infra/settings.js';
import { SpellbrawlStack } from '../../infra/stack.js';
import { scratchFolder } from '../support/files.js';
import { EVERYTHING } from '../support/programs.js';

/** The stack's template, made in this process, which is quicker than `cdk synth`. A finding of cdk-nag throws. */
export function templateWith(settings = {}) {
  // The CDK's built-in validation of templates takes seconds to load, so only .ci/run uses it.
  const app = new App({ context, outdir: scratchFolder(), builtinCloudFormationValidation: EVERYTHING });
  const stack = new SpellbrawlStack(
    app,
    'Spellbrawl',
    readSettings((name) => settings[name]),
  );
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  return Template.fromStack(stack);
}
