/** @type {import('../game.js').Guide} */
export const guide = {
  aim: 'be the first with four of your tokens in a row.',
  steps: [
    {
      title: 'Drop a token',
      words:
        'Tap the middle column, or carry the token there and let go. The middle is part of the most lines.',
      line: ['4'],
      replies: ['1'],
    },
    { title: 'Tokens pile up', words: 'Drop another on top of your first.', line: ['4'], replies: ['1'] },
    {
      title: 'Start a line',
      words: 'Four in a row wins: across, down or on a slant. Put one beside your first.',
      line: ['5'],
      replies: ['1'],
    },
    {
      title: 'Look out!',
      words: 'The coach has three in a row. Where must your token go to stop a fourth?',
      line: ['1'],
      replies: ['4'],
      isQuestion: true,
    },
    {
      title: 'Set a trap',
      words: 'Make three in a row with room at both ends. Only one end can be blocked.',
      line: ['6'],
      replies: ['7'],
    },
    { title: 'Now win', words: 'Which column makes four?', line: ['3'], isQuestion: true },
  ],
  ending: 'Block every three, and look for two threats at once. That is all there is to it.',
};
