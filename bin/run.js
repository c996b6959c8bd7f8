// `node bin/run.js MODULE [ARGS]` runs a module of the package as `tagprint` is run.
import { launch } from './launch.js';

await launch(process.argv[2], process.argv.slice(3));
