"""A package, so that the browser closes after these tests: Playwright keeps an event loop running."""
