export const lessonsView = {
  list: "Lessons",
  about: "Each takes about two minutes. They run in the real engine, and leave your own run as it is.",
  numbered: (number: number, title: string) => `Lesson ${number} · ${title}`,
  run: "Run the experiment",
  again: "Run it again",
  happened: "What happened",
  runFirst: "Make a guess, then run the experiment.",
  running: "Training…",
  yourTurn: "Your turn",
  yourRun: "Your run",
  goal: (measure: string, relation: string, bound: string) => `Goal: ${measure} ${relation} ${bound}`,
  reached: (amount: string) => `You got ${amount}`,
  tryFix: "Try it",
  fixed: "Fixed.",
  notYet: "Not yet.",
  tryAgain: "Change something and try again.",
  wrongAnswer: "The setting is right, but the engine got another number than yours.",
  hint: "Hint",
  next: (title: string) => `Next: ${title} →`,
  others: "the other runs",
  deltas: "|δ| in each layer, on a log scale",
  histograms: "Hidden layers, before training",
  dead: "Hidden units: hollow ones are dead",
  sheet: { given: "Given, with biases at 0", forward: "Forward", backward: "Backward", update: "Update" },
  measures: {
    updates: "Updates",
    epochs: "Epochs",
    overflowStep: "Overflow at update",
    error: "Validation RMSE",
    trainingError: "Training RMSE",
    accuracy: "Validation accuracy",
    trainingAccuracy: "Training accuracy",
    lossBefore: "Loss before",
    lossAfter: "Loss now",
    prediction: "Prediction now",
    lastWeight: "New bottom right entry of W₁",
    deltaReach: "Starting δ, first ÷ last hidden layer",
    dead: "Dead units",
    saturated: "Saturated at start",
    saturatedNow: "Saturated now",
    lastOutputs: "Top starting output, last hidden layer",
    distinctUnits: "Distinct units, layer 1",
    steepest: "Steepest f′",
    leftSlope: "f′ at the left end",
    turnsBack: "Sharp turns",
    wobble: "Late wobble of the loss",
  },
};

export interface LessonText {
  title: string;
  question: string;
  intro: string;
  link?: { address: string; label: string };
  /** A heading for each experiment. */
  experiments: string[];
  /** A run that is named after a setting's choice needs no entry. */
  trials: Record<string, string>;
  /** A sentence for each of the lesson's claims. */
  claims: Record<string, string>;
  task: string;
  hint: string;
  /** Shown once the fix is confirmed. */
  moral: string;
}

const texts = {
  byHand: {
    title: "One update by hand",
    question: "How does a weight know which way to move?",
    intro:
      "Two inputs, two ReLU units, one output, and a single row to learn from. The network says 1 and the truth is 2. Follow the numbers forward to the loss, then follow δ back: each weight's gradient is the value that enters it times the δ that it leads to. The learning rate η decides how far to go.",
    link: { address: "#step/paper", label: "Step through it with numbers of your own →" },
    experiments: ["The same gradients, two learning rates"],
    trials: { small: "η = 0.02", large: "η = 0.2" },
    claims: {
      falls: "With η = 0.02 the prediction moves part of the way to 2, and the loss falls by more than half.",
      overshoots:
        "With η = 0.2 the direction is the same, but the prediction flies past 2 and the loss rises. A gradient tells the way, not the distance.",
    },
    task: "Choose a rate that lands near 2 in one update. Then work out by hand what the bottom right entry of W₁ becomes at that rate, and type it in.",
    hint: "η = 0.02 covered 0.4 of a distance of 1. For the weight, take the old value, 0.5, minus η times its gradient, −4.",
    moral: "Your arithmetic matches the engine's. Training is this update, over and over, on one batch after another.",
  },
  activations: {
    title: "Why activations",
    question: "Can enough linear layers draw a circle?",
    intro:
      "One class sits inside a ring of the other, so no straight line parts them. The background of each map is the network's answer at every point. Does stacking layers help, if no activation bends what passes between them?",
    experiments: ["One layer, a linear stack, and the same stack with a bend", "The activations and their derivatives"],
    trials: { single: "No hidden layer", linearStack: "Three linear layers", bent: "Three ReLU layers" },
    claims: {
      collapses:
        "The linear stack fails just as one layer does, because (x W₁) W₂ = x (W₁ W₂): it is one layer, with a straight border.",
      bends: "With ReLU between them, the same layers close the border around the inner class.",
      slopes:
        "On its way back, δ is multiplied by f′. Sigmoid passes a quarter at most. Tanh passes all of it near 0. ReLU passes all of it on the right and none on the left.",
    },
    task: "Make the linear stack learn the circle.",
    hint: "A product of matrices is one matrix, however large and many they are.",
    moral: "Any bend will do. Width and depth only start to count once there is one.",
  },
  vanishing: {
    title: "Vanishing gradients",
    question: "Why does a deeper network learn less?",
    intro:
      "Three blobs are easy to tell apart. Yet δ has to cross every layer on its way back, and each sigmoid multiplies it by a slope of 0.25 at most. Look at the violet bars before you start: the output is on the right, and δ travels left.",
    experiments: ["The same blobs, the same learning rate"],
    trials: { shallow: "One sigmoid layer", deep: "Seven sigmoid layers", deepRelu: "Seven ReLU layers" },
    claims: {
      shrinks: "Among seven sigmoid layers, the first starts with less than a thousandth of the δ that the last gets.",
      stalls: "So that network gets fewer than half of the rows right, while one sigmoid layer gets nearly all.",
      flows: "An active ReLU has a slope of 1. δ reaches the first layer, and the same depth learns.",
    },
    task: "Keep all seven layers, and make the deep sigmoid network learn.",
    hint: "Three times the epochs or the rate cannot make up for a factor of thousands. Change what δ is multiplied by.",
    moral:
      "With a slope near 1, δ survives the trip. When early layers stand still, compare their δ with the last one's.",
  },
  deadUnits: {
    title: "Dead ReLUs",
    question: "Can a unit stop learning for good?",
    intro:
      "Left of 0, a ReLU gives 0 and has no slope. If one large update pushes z below 0 for every row, no δ reaches that unit's weights any more. All four networks here start with a learning rate of 0.1, which is very high for Adam.",
    experiments: ["Four rectifiers under the same rough updates"],
    trials: {},
    claims: {
      die: "More than a third of the ReLU units end up dead, and the survivors cannot follow the spiral.",
      leak: "Leaky ReLU keeps a slope of 0.01 on the left, and PReLU learns its own, so δ still gets through and both learn it.",
      elu: "ELU's slope fades gradually on the left. It loses far fewer units than ReLU, if any, and learns it too.",
    },
    task: "Keep most of the ReLU network's units alive, and learn the spiral.",
    hint: "Waiting brings few units back. Either give them a slope on the left, or stop throwing them there.",
    moral: "A leak lets a unit recover, and a gentler rate keeps it from dying. A few dead units do no harm.",
  },
  startingWeights: {
    title: "Starting weights",
    question: "Training changes the weights anyway. Does it matter where they start?",
    intro:
      "Five hidden layers of 16 units read handwritten digits. The histograms show what each layer puts out, and the gradients of its weights, before the first update. Read them from top to bottom, and guess which networks will learn.",
    experiments: ["Four starts with tanh, and one with ReLU"],
    trials: { constant: "Constant 0.1", wide: "Deviation 3", narrow: "Deviation 0.1", he: "He, with ReLU" },
    claims: {
      twins:
        "Units that start alike get the same gradient and stay alike: 16 units act as one, and most digits are misread.",
      pinned: "Deviation 3 pins most units at −1 or 1, where tanh is flat. Most digits are misread here too.",
      fades: "With deviation 0.1 the outputs shrink toward 0 from layer to layer, and learning lags behind.",
      level:
        "Xavier and He size the weights by the layer's width. The signal reaches the last layer, and both pass 80%.",
    },
    task: "This ReLU network starts from uniform numbers between 0 and 1, as NumPy's rand gives them. Look at the range of its outputs, then give it a better start.",
    hint: "ReLU drops half of the signal, so the weights need a variance of 2 ÷ inputs, around a mean of 0.",
    moral: "Use He for rectifiers, and Xavier for tanh and sigmoid. That is what Auto does in the Train view.",
  },
  learningRate: {
    title: "The learning rate",
    question: "If small steps are slow, why not take large ones?",
    intro:
      "Three copies of one network learn Boston's house prices, and only the learning rate differs. Below them, two runs share a brisk rate, and one of them lets it decay. Their maps show the loss around the optimiser's path: the more violet, the higher.",
    experiments: ["Crawl, converge, overflow", "A steady rate, and a decaying one"],
    trials: {
      crawl: "Rate 0.0001",
      converge: "Rate 0.02",
      explode: "Rate 2",
      steady: "Always 0.15",
      decayed: "0.15, × 0.7 every 5 epochs",
    },
    claims: {
      crawls: "At 0.0001 the run ends with more than 1.5 times the error that 0.02 reaches in the same time.",
      overflows:
        "At 2 each update overshoots into a steeper slope, and the numbers overflow within the first epoch. NaN here is no fault of the data.",
      settles: "A steady rate keeps bouncing around the valley's floor. With decay, the run settles.",
    },
    task: "Rescue the run that overflowed, without making it crawl.",
    hint: "Rates are searched in factors of ten or so. The best is often a little below the first that blows up.",
    moral: "Start as high as is stable, and let the rate decay. The default preset does both.",
  },
  scaling: {
    title: "Scaling",
    question: "Why should a network care about units?",
    intro:
      "In the Ames sales, a lot has thousands of square feet, a house has one or two bathrooms, and prices are hundreds of thousands of dollars. Starting weights and learning rates assume numbers near 1, on both sides of 0. The second experiment shows why both sides matter.",
    experiments: ["House prices through a tanh layer", "A linear model: the same start, the same rate"],
    trials: {
      rawInputs: "Inputs as they are",
      rawTarget: "Target in dollars",
      scaled: "Both standardised",
      positive: "Inputs from 0 to 1",
      centred: "Inputs from −1 to 1",
    },
    claims: {
      inputs: "Raw inputs saturate nearly every unit before training starts, and the error stays far higher.",
      target:
        "A target in dollars makes δ enormous, so training itself saturates the units, and the fit is clearly worse.",
      zigZag:
        "When all inputs are positive, each row pushes all of a unit's weights the same way, and the path zig-zags along a narrow valley. Centred inputs head for the bottom.",
    },
    task: "This network gets the table just as it was saved. Bring its error down.",
    hint: "There are two faults, and mending one is not enough.",
    moral: "Scale both sides, by the training rows alone. Predictions are turned back into dollars afterwards.",
  },
  batches: {
    title: "Shuffling and batch size",
    question: "The rows are the same. Can their order matter?",
    intro:
      "This table is sorted by class, as many files are: all of A, then B, then C. Each update sees only two rows. The second experiment changes how many rows stand behind an update, from all of them down to one.",
    experiments: ["A sorted table", "The same epochs, three batch sizes"],
    trials: {
      sorted: "In the file's order",
      shuffled: "Shuffled each epoch",
      whole: "All 280 rows",
      mini: "8 rows",
      online: "1 row: online learning",
    },
    claims: {
      forgets: "In the file's order, each class overwrites the one before it, and the accuracy ends clearly lower.",
      slow: "A batch of all rows makes one smooth update an epoch, and ends far behind batches of 8.",
      noisy: "Online learning gets further too, but each row tugs its own way, so the loss keeps wobbling.",
    },
    task: "Make the sorted table train as well as the shuffled one.",
    hint: "However long it trains, every epoch ends with a long stretch of class C.",
    moral: "A batch should look like the whole table. Shuffle, and choose its size to trade noise against updates.",
  },
  overfitting: {
    title: "Overfitting",
    question: "The training loss keeps falling. Is the model still getting better?",
    intro:
      "The truth is a smooth wave, but there are only 60 training rows, and their noise has a deviation of 0.6. A network with about 1,800 weights has room to learn each one by heart. Watch the validation curve, which comes from rows that it never trains on.",
    experiments: ["A large network, and three ways to hold it back"],
    trials: { free: "Unchecked", decay: "Weight decay 1", smaller: "Three tanh units", stopped: "Early stopping" },
    claims: {
      memorises: "Unchecked, it fits the noise: its error on new rows is more than twice that on its own.",
      decays: "Weight decay fits the training rows worse, and new rows better.",
      shrinks: "Three units have no room for the noise, and beat the large network on new rows.",
      stops: "Early stopping quits long before the end and keeps the best weights, which also do better.",
    },
    task: "Cut the unchecked network's validation error by a tenth. There is more than one way, and one way to overdo it.",
    hint: "Too little decay changes nothing, and too much flattens the map.",
    moral: "Judge a model by rows that it has not seen. No model can get far below the noise, which is 0.6 here.",
  },
  normalisation: {
    title: "Normalisation",
    question: "Can a layer repair the scale of its own signal?",
    intro:
      "Three ReLU layers read the digits, from starting weights that are too small. Batch normalisation gives each unit's z a mean of 0 and a deviation of 1 over the batch, whatever the weights are. With γ and β, the layer also learns a scale and a shift of its own.",
    experiments: ["The digits, from the same starting weights"],
    trials: { without: "No normalisation", batch: "Batch normalisation" },
    claims: {
      fades: "Without it, the outputs fade from layer to layer, and most digits are still misread after 12 epochs.",
      holds: "With it, the last layer gets a full-sized signal, and the same 12 epochs pass 90%.",
      learned: "Learned γ and β pass 90% as well. At prediction, both use running statistics in place of the batch's.",
    },
    task: "Normalisation is on in this network, and it still misreads about half of the digits. Find out why.",
    hint: "Standardise two numbers and you get −1 and 1, whatever they were.",
    moral: "Normalisation takes its statistics from the batch, so it needs batches large enough to have some.",
  },
};

export const lessons: Record<keyof typeof texts, LessonText> = texts;
