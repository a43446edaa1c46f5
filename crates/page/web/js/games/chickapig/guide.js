/** @type {import('../game.js').Guide} */
export const guide = {
  aim: 'be the first to get all six of your chickapigs out through the far gate.',
  from: 'roll:2',
  steps: [
    {
      title: 'Slide a chickapig',
      words:
        'It slides until something stops it. Tap the one at the start of the arrow, and then the arrow’s tip.',
      line: ['f1-h1'],
    },
    {
      title: 'Out through the gate',
      words: 'The die gave you two moves. Spend the second on a run to the far gate.',
      line: ['h1-h14'],
      replies: ['roll:2', 'f14-h14', 'h14-h1', 'roll:4'],
    },
    {
      title: 'The same stopper again',
      words:
        'Four moves this time. Your chickapig on the right stops the two on the left in line with the gate.',
      line: ['d1-h1', 'h1-h14', 'b1-h1', 'h1-h14'],
      replies: ['roll:1', 'f4-e4', 'roll:3'],
    },
    {
      title: 'Build a stopper',
      words:
        'Nothing would stop the other three in the middle. A haybale moves one square: bring this one down.',
      line: ['f2-f1'],
    },
    {
      title: 'Use it',
      words: 'Slide into the haybale, and then run for the gate.',
      line: ['i1-g1', 'g1-g14'],
      replies: ['roll:2', 'd14-h14', 'h14-h1', 'roll:4'],
    },
    {
      title: 'Now win',
      words: 'Two chickapigs are left, and you have four moves. Can you get both out?',
      line: ['k1-g1', 'g1-g14', 'm1-g1', 'g1-g14'],
      isQuestion: true,
    },
  ],
  ending: 'A real rival will push haybales into your path, and you may do the same to them.',
};
