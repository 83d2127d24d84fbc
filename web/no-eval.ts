// Imported first. The page's security policy forbids the code generation that zod would otherwise try.
import * as z from 'zod';

z.config({ jitless: true });
