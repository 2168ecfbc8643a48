// Closed word classes, in lower case and without apostrophes.
import {
  CALENDAR_ABBREVIATIONS,
  CALENDAR_WORDS,
  MONTH_NAMES,
  WEEKDAY_NAMES,
} from "../calendar/calendar-words";

export function createWordSet(...lists: string[]): ReadonlySet<string> {
  return new Set(lists.flatMap((list) => list.trim().split(/\s+/)));
}

export const TITLES = createWordSet("dr doctor doc mr mrs ms miss nurse prof");
export const DETERMINERS = createWordSet(
  "a an the my our his her their your this that these those some any another",
);

/** Interjections, hedges and forms of address, which never change a request. */
export const DISCOURSE_MARKERS = createWordSet(
  `oh ah um umm uh hmm hm oops ugh darn damn dang yikes whoops lol haha btw omg duh doh bruh bro dude
   yo oof welp meh gosh geez jeez yay phew whew huh eh aw aww ahh ohh ooh hmmm argh wow whoa shoot crap
   lmao hehe tbh imo fyi ngl kinda sorta anyway anyways anyhoo sir madam maam dear folks yall kindly`,
);

/** Exclamations have no fixed spelling: "ack", "uggh", "eek", "gahh", "blargh", "pfft", "oopsie". */
export const EXCLAMATION_PATTERN =
  /^(?:(?:bl|[bg])?(?:a+(?:c+k+|r*g+h*|h+)|e+(?:e[kp]+|r+[mk]+|w+|h+|g+h+|c+h+)|u+(?:r*g+h*|r+k+|f+|h+m*|m+))|y?[iu]c?k+|o+(?:f+|h+|y+)|(?:wh?)?oo+ps\w*|p+f+t*|g+r{2,}|h+m+)$/;

export const FUNCTION_WORDS = createWordSet(
  `i me myself mine we us ours you yours he him hers she it its they them one ones someone somebody
   anyone anybody whoever whichever whatever whenever something anything nothing everything everyone
   else other either neither both each all none same different who whom whose what when where which
   why how there here im ive id ill weve youre youve youd youll hes shes hed theyre theyd theyll itll
   itd thats thatll thatd theres whats whens wheres whos hows lets am is are was were be been being do
   does did have has had can could will would shall should may might must cant couldnt wont wouldnt
   dont doesnt didnt isnt arent wasnt havent hasnt hadnt shouldnt aint not no never and or but if so
   as because since than then though while at on in for to from with without of by about around before
   after between until till up out off over back into instead rather except also too just only still
   again already anymore very really quite much many more please thanks thank thankyou sorry hi hello
   hey hiya bye ok okay alright yes yeah yea yep yup ya sure nope nah
   well wait actually maybe perhaps preferably ideally possible possibly fine good great`,
);

export const WEEKDAYS: ReadonlySet<string> = new Set(WEEKDAY_NAMES);
export const MONTHS: ReadonlySet<string> = new Set(MONTH_NAMES);
/** The calendar's words, apart from month names. */
export const TIME_WORDS = createWordSet(
  ...CALENDAR_WORDS.filter((word) => !MONTHS.has(word)),
  "night day last early late soon time date past first second third now sometime",
);

/** The verbs and nouns that select an intent. */
export const ACTION_WORDS = createWordSet(
  `book booked booking rebook schedule scheduled reschedule cancel cancelled canceled cancelling canceling cancellation
   move change switch postpone confirm confirmed keep need want like prefer make get see come
   appointment reservation visit available availability opening slot open close address parking
   insurance price cost pay payment balance bill owe installment autopay dispute afford talk speak
   call callback person human receptionist urgent emergency pain swollen swelling bleeding toothache
   hurt appreciate nevermind work`,
);

/** Nouns for an appointment or a provider, which name no particular one. */
export const GENERIC_NOUNS = createWordSet(
  `appointment booking reservation visit session slot spot opening service treatment meeting thing
   patient client customer new quick regular routine usual normal standard general full annual
   doctor dentist hygienist provider stylist therapist barber physician specialist staff office clinic
   salon dental dentistry medical practice person people preference option choice question moment chance help bit look`,
);

export const RELATIONS = createWordSet(
  `son daughter child children kid baby toddler teen teenager boy girl twin wife husband partner
   spouse fiance fiancee boyfriend girlfriend mom mum mother dad father parent sister brother niece
   nephew aunt uncle cousin friend grandson granddaughter grandchild grandkid grandma grandpa
   grandmother grandfather stepson stepdaughter stepchild stepmother stepfather youngest oldest eldest
   family hubby kiddo roommate neighbor coworker colleague boss`,
);

/** Conditions, treatments and occasions, which follow "for" as a purpose and not as a person. */
export const PURPOSE_WORDS = createWordSet(
  `invisalign botox juvederm lasik covid flu braces aligner retainer veneer implant denture crown
   bridge cavity tooth teeth gum wisdom molar tmj pain toothache headache migraine ache sensitivity
   acne allergy anxiety asthma diabetes stress injury surgery school college work sport travel lunch dinner free
   insurance wedding prom hair skin back neck knee shoulder`,
);

export const toSingular = (word: string): string =>
  word.replace(/(?<=\p{L}{2})ies$/u, "y").replace(/(?<=\p{L}{2}[^s])s$/u, "");

export const hasWord = (words: ReadonlySet<string>, word = ""): boolean =>
  words.has(word) || words.has(toSingular(word));

const GRAMMAR_WORDS = new Set([
  ...TITLES,
  ...DETERMINERS,
  ...FUNCTION_WORDS,
  ...DISCOURSE_MARKERS,
  ...MONTHS,
  ...TIME_WORDS,
  ...CALENDAR_ABBREVIATIONS,
  ...ACTION_WORDS,
  ...GENERIC_NOUNS,
  ...RELATIONS,
  ...createWordSet("two three four five six seven eight nine ten eleven twelve th st nd rd"),
]);

/** Whether chat's grammar uses `word`, so that it cannot introduce an unknown name. */
export const isGrammarWord = (word: string): boolean =>
  hasWord(GRAMMAR_WORDS, word) || /^\d/.test(word);
