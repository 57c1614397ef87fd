// The assistant with its tracing off, as the peers have theirs.
process.env.OTEL_SDK_DISABLED = 'true';

export const { ask } = await import('./assistant.ts');
