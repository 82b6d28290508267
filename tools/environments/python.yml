# Outside references, for `npm run test:full` and the native benchmark.
channels: [conda-forge]
dependencies:
  - numpy
  - pytorch-cpu
  - scikit-learn
