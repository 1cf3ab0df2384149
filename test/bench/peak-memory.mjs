// Loaded ahead of a command with --import, to report on it as it exits.
process.on('exit', () => process.stderr.write(`\npeak kB: ${process.resourceUsage().maxRSS}\n`));
