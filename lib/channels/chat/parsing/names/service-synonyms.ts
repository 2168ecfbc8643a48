/** Words for the same service, without spaces. Several matching services are all reported. */
export const SERVICE_SYNONYMS = [
  "checkup exam examination physical",
  "cleaning hygiene prophy prophylaxis descale",
  "filling cavity",
  "consultation consult",
  "whitening bleaching",
  "extraction pulled",
  "xray radiograph",
  "vaccination vaccine immunization jab",
  "physiotherapy physio",
  "haircut cut trim",
  "color colour coloring dye",
  "manicure mani",
  "pedicure pedi",
  "lesson class",
  "massage",
].map((group) => group.split(" "));
