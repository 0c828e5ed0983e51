import { z } from "zod";

// The server's content security policy forbids the code that zod would otherwise compile.
z.config({ jitless: true });
