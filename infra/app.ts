// The program that the `cdk` command runs.
import { createApp } from './create-app.ts';

await createApp();
