// Loaded ahead of a server that reload.ts runs. However the launcher ends, the
// server must not be left holding its port.
process.on('disconnect', () => process.exit(1));
process.channel?.unref();
