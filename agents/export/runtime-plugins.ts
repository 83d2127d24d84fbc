// The runtime of an export that has plug-ins.
export * from '../../scenarios/plugin-library.ts';
export * from './runtime.ts';
