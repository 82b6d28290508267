export const maps = {
  map: "Response map",
  across: "Input across",
  up: "Input up",
  held: "Other inputs are held at their median or commonest value.",
  dots: "Dots are training rows.",
  needsTwo: "A map needs a table with two inputs or more.",
  surface: "Loss surface",
  noPath: "The optimiser's path appears here once the weights move.",
  start: "start",
  now: "now",
  loss: "loss",
  plane: (share: string, rows: string) =>
    `A plane through the first and the latest weights. It holds ${share} of the path. Measured on ${rows} training rows.`,
};
