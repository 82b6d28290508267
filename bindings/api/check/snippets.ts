/** What a student pastes into their own program. */
export const savingSnippets = {
  gradients: `# After your backward pass, before any update:
saved = {"x": x, "y": y, "learning_rate": learning_rate}
for i, layer in enumerate(layers):
    saved[f"layer_{i}_W"] = layer.W  # inputs × units
    saved[f"layer_{i}_b"] = layer.b
    saved[f"grad_{i}_W"] = layer.grad_W
    saved[f"grad_{i}_b"] = layer.grad_b
np.savez("gradients.npz", **saved)`,
  update: `saved = {"x": x, "y": y, "learning_rate": learning_rate}
for i, layer in enumerate(layers):
    saved[f"layer_{i}_W"] = layer.W.copy()  # inputs × units
    saved[f"layer_{i}_b"] = layer.b.copy()
train_step(x, y)  # your own step of plain SGD
for i, layer in enumerate(layers):
    saved[f"after_{i}_W"] = layer.W
    saved[f"after_{i}_b"] = layer.b
np.savez("gradients.npz", **saved)`,
};
