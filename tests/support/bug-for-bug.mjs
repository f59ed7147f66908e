// Importing this turns every fix off, here and in child processes, so that each byte can be compared with the
// official compiler's. A test of a fix then passes `bugForBug: false`.
process.env.OLIVINE_BUG_FOR_BUG = 'all'
