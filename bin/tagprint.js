#!/usr/bin/env node
import { launch } from './launch.js';

// npm runs scripts in the package's folder, but file names are meant from where the command was typed.
const { npm_lifecycle_event: script, npm_package_name: owner, INIT_CWD } = process.env;
if (script === 'tagprint' && owner === 'tagprint' && INIT_CWD) process.chdir(INIT_CWD);

await launch('cli/main.ts', process.argv.slice(2));
