// For plug-ins in the page and in an export. They may use any part of acies/env and zod, so none can be left out.
import * as z from 'zod';
import * as env from '../env/index.ts';
import { registerPlugin } from './plugin-rules.ts';

export const library = { ...env, z };

export const addPlugin = (given: unknown) => registerPlugin(given, library);
