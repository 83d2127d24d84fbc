// The data that lies in the page beside its script.
import * as z from 'zod';
import type { Launch } from './launch.ts';

const textOf = (id: string) => document.getElementById(id)?.textContent ?? '';

export const launch: Launch = JSON.parse(textOf('launch'));

export const embeddedBytes = (id: 'worker' | 'general' | 'consul') => z.util.base64ToUint8Array(textOf(id));
