// The runtime of an export that has plug-ins. They may use any part of acies/env and zod, so none can be left out.
import * as z from 'zod';
import * as env from '../../env/index.ts';
import { registerPlugin } from '../../scenarios/plugin-rules.ts';

export * from './runtime.ts';

export const library = { ...env, z };

export const addPlugin = (given: unknown) => registerPlugin(given, library);
