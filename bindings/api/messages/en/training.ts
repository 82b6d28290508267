export const trainingNotes = {};
