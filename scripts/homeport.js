#!/usr/bin/env node
// @ts-check
import { launch } from './launcher/launch.js';

await launch('homeport', process.argv.slice(2));
