// Model-labelled data for hitRate.ts: things that a person might mention, each
// with a question that they might ask much later, in their own other words.

export const facts: [said: string, asked: string][] = [
  [
    'The spare key is under the stone heron by the pond.',
    'I am locked out. How do I get into the house?',
  ],
  [
    'My daughter Ines turns seven on the 12th of May.',
    "When is my kid's birthday?",
  ],
  ['Penicillin brings me out in hives.', 'Which medicine am I allergic to?'],
  ['We adopted a greyhound and named him Biscuit.', 'What is my dog called?'],
  ['I drive a 2016 Skoda Octavia estate.', 'What car do I have?'],
  [
    'The lease on the flat runs out at the end of October.',
    'When do I need to renew my rental contract?',
  ],
  ['I stopped eating meat three years ago.', 'Am I a vegetarian?'],
  [
    'My passport expires in February 2029.',
    'Is my travel document still valid for a trip in 2028?',
  ],
  [
    'Priya from accounts approves my expenses.',
    'Who signs off my receipts at work?',
  ],
  [
    'I take a size 43 in running shoes.',
    'How big should the trainers I order be?',
  ],
  [
    'The boiler was last serviced in January by Holt and Sons.',
    'Which company looks after our heating?',
  ],
  ['I lent Tom my cordless drill last weekend.', 'Who has my power tool?'],
  [
    'Mum moved into a care home in Harrogate.',
    'Where does my mother live now?',
  ],
  ['I studied marine biology at Plymouth.', 'What is my degree in?'],
  ['Our wedding was on a beach in Crete.', 'Where did we get married?'],
  [
    'The bins go out on Tuesday nights on our street.',
    'Which day is rubbish collection?',
  ],
  ['I play the cello in an amateur quartet.', 'What instrument do I play?'],
  ['My blood type is O negative.', 'What blood group am I?'],
  [
    'We painted the nursery in a shade called Mizzle.',
    "What colour is the baby's room?",
  ],
  [
    'I am saving 300 a month towards a camper van.',
    'What am I putting money aside for?',
  ],
  [
    'My dentist is Dr Okafor on Mill Lane.',
    'Who should I ring about this toothache?',
  ],
  [
    'I finished the Leeds marathon in 3:52.',
    'What is my best time over 26 miles?',
  ],
  [
    'The staging database runs Postgres 15 on port 5433.',
    'Which port does the test DB listen on?',
  ],
  [
    'Heights make me panic, even on a ladder.',
    'Would I enjoy a hot-air balloon ride?',
  ],
  [
    'My brother Luca works as a paramedic in Turin.',
    'What job does my sibling do?',
  ],
  ['I parked on level 4, row F, at the airport.', 'Where did I leave the car?'],
  [
    'Book club picked Middlemarch for next month.',
    'Which novel am I meant to be reading?',
  ],
  ['I get a migraine whenever I drink red wine.', 'What gives me headaches?'],
  [
    'The allotment has three rows of leeks and some rhubarb.',
    'What vegetables am I growing?',
  ],
  ['Grandad left me his Omega watch.', 'What did I inherit?'],
  [
    'I have been learning Portuguese since the spring.',
    'Which language am I studying?',
  ],
  [
    'Our home insurance is with Aviva, policy ending 7731.',
    'Who do I claim from for the burst pipe?',
  ],
  ['I always ask for an aisle seat.', 'Where do I like to sit on a plane?'],
  [
    'My partner cannot stand coriander.',
    'Which herb should I leave out of dinner for two?',
  ],
  [
    'I broke my left wrist snowboarding in 2019.',
    'Have I ever had a fracture?',
  ],
  [
    'The stopcock is behind the washing machine.',
    'How do I turn the water off?',
  ],
  [
    'I support Partick Thistle, for my sins.',
    'Which football team do I follow?',
  ],
  [
    'My manager agreed that I can work from home on Fridays.',
    'Which day am I not in the office?',
  ],
  ['I quit smoking on New Year’s Day.', 'How long have I been off cigarettes?'],
  [
    'The cat needs her thyroid tablet every morning.',
    'What medication does my pet take?',
  ],
];

// The talk in between. It is on the same subjects, so that it can be mistaken.
export const subjects = [
  'door locks',
  'birthday parties',
  'antibiotics',
  'dog training',
  'used cars',
  'renting a flat',
  'vegetarian cooking',
  'travel visas',
  'expense reports',
  'running shoes',
  'heat pumps',
  'power tools',
  'care for the elderly',
  'university courses',
  'wedding speeches',
  'recycling',
  'classical music',
  'giving blood',
  'house paint',
  'savings accounts',
  'electric toothbrushes',
  'marathon training',
  'database backups',
  'rock climbing',
  'first aid',
  'airport parking',
  'Victorian novels',
  'wine tasting',
  'growing tomatoes',
  'writing a will',
  'language apps',
  'insurance',
  'long flights',
  'fresh herbs',
  'ski holidays',
  'plumbing',
  'football tactics',
  'remote work',
  'breaking habits',
  'cat food',
];

export const exchanges: [user: string, assistant: string][] = [
  [
    'Can you give me a quick overview of X?',
    'With X, begin with the basics and build up slowly.',
  ],
  [
    'What do people usually get wrong about X?',
    'The usual mistake with X is to rush the first decision.',
  ],
  [
    'I was reading an article about X today.',
    'There is a lot written on X. Shall I sum up the main views?',
  ],
  [
    'How much should I budget for X?',
    'The cost of X varies widely, so get two or three prices.',
  ],
  [
    'Is there a good podcast on X?',
    'Several shows cover X. Try an episode for beginners first.',
  ],
  [
    'A friend keeps asking me about X.',
    'You could send your friend a short guide to X.',
  ],
  [
    'Draft a short email about X.',
    'Hello, I am writing with a question about X. Could we talk this week?',
  ],
  [
    'Has much changed lately in X?',
    'The principles of X are the same, though the details move on.',
  ],
  [
    'Make me a checklist for X.',
    'For X: set a goal, compare the options, ask for advice, then decide.',
  ],
  [
    'I am not sure that I care about X.',
    'That is fine. We can come back to X when it matters.',
  ],
  [
    'Where can I learn more about X?',
    'A library or an evening class is a good start for X.',
  ],
  [
    'Explain X as if I were ten.',
    'Think of X as a puzzle with a few big pieces and many small ones.',
  ],
];
