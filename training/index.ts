export { createInlinePool, createPool, type Pool, type PoolOptions } from './pool.ts';
