- id: redline-lint
  name: redline lint
  description: Check designs for open questions, wrong paths and gaps in their test plans.
  entry: redline lint
  language: golang
  types: [markdown]

- id: redline-validate
  name: redline validate
  description: Find the Python, Go and TypeScript tests that prove nothing.
  entry: redline validate
  language: golang
  files: (^|/)test_[^/]*\.py$|_test\.(py|go)$|\.(test|spec)\.([cm]?[jt]s|[jt]sx)$
  # With --lld, one run has to see all the files.
  require_serial: true
