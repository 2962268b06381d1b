import base from '../../vitest.config.mjs';

export default { test: { ...base.test, include: ['test/wiping/*.test.js'] } };
