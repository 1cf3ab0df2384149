import { App, Validations } from 'aws-cdk-lib';
import { AwsSolutionsChecks } from 'cdk-nag';
import { readSettings } from './settings.js';
import { SpellbrawlStack } from './stack.js';

const app = new App();
new SpellbrawlStack(
  app,
  'Spellbrawl',
  readSettings((name) => app.node.tryGetContext(name)),
);
Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
