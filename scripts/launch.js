// @ts-check
// What every npm script runs: `node scripts/launch.js COMMAND [arguments]`.
import { launch } from './launcher/launch.js';

await launch(process.argv[2] ?? '', process.argv.slice(3));
