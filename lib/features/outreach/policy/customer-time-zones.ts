// Each table lists the prefixes that overlap a zone. A prefix that spans zones is listed in each,
// so ambiguity can only narrow the contact hours.

/** Three-digit ZIP prefixes. Military mail and the Pacific islands (969) are unmapped. */
const ZIP_PREFIXES = {
  "America/Puerto_Rico": "006-009",
  "America/New_York": "005 010-089 100-324 326-339 341-349 368 373-374 376-379 398-427 430-499",
  "America/Chicago":
    "324-325 350-375 377 380-397 401 420-427 463-465 469 475-477 479 498-567 570-577 580-588 600-799",
  "America/Denver":
    "575-577 585-586 588 590-599 677-679 690-693 798-837 840-847 853-865 870-885 893 898 979",
  "America/Phoenix": "850-865",
  "America/Los_Angeles": "835-836 838 889-961 970-994",
  "America/Anchorage": "995-999",
  "America/Adak": "995",
  "Pacific/Honolulu": "967-968",
  "Pacific/Pago_Pago": "967",
};

const AREA_CODES = {
  "America/Puerto_Rico": "340 787 939",
  "America/New_York": `201-203 207 212 215-216 219-220 223 229 231 234 239-240 248 252 260 267 269-270 272
    276 301-302 304-305 313 315 317 321 326 330 332 334 336 339 347 351-352 364 380 386 401 404 407 410
    412-413 419 423 434 440 443 445 448 463 470 475 478 484 502 508 513 516-518 540 551 561 567 570-571
    574 582 585-586 603 606-607 609-610 614 616-617 631 640 646 656 667 678 680-681 689 703-704 706
    716-718 724 727 732 734 740 743 754 757 762 765 770 772 774 781 786 802-804 810 812-814 828 838-839
    843 845 848 850 854 856-857 859-860 862-865 878 904 906 908 910 912 914 917 919 929-931 934 937 941
    947 954 959 973 978 980 984 989`,
  "America/Chicago": `205 210 214 217-219 224-225 228 251 254 256 262 270 274 281 308-309 312 314 316
    318-320 325 331 334 337 346 361 364 402 405 409 414 417 423 430 432 447-448 464 469 479 501 504 507
    512 515 531 534 539 557 563 572-574 580 601 605-606 608 612 615 618 620 629-630 636 641 651 659-660
    662 682 689 701 708 712-713 715 726 731 737 763 769 773 779 785 806 812 815-817 830 832 847 850 870 872
    901 903 906 913 915 918 920 930-931 936 938 940 945 952 956 972 979 985`,
  "America/Denver":
    "208 303 307-308 385 406 432 435 458 505 541 575 605 620 701 719-720 775 785 801 915 928 970 983 986",
  "America/Phoenix": "480 520 602 623 928",
  "America/Los_Angeles": `206 208-209 213 253 279 310 323 341 350 360 408 415 424-425 442 458 503
    509-510 530 541 559 562 564 619 626 628 650 657 661 669 702 707 714 725 747 760 775 805 818 820 831
    840 858 909 916 925 949 951 971 986`,
  "America/Anchorage": "907",
  "America/Adak": "907",
  "Pacific/Honolulu": "808 907",
  "Pacific/Pago_Pago": "684",
  "Pacific/Guam": "670-671",
};

export const US_TIME_ZONES = Object.keys(AREA_CODES);

function indexZonesByPrefix(table: Record<string, string>): Map<number, string[]> {
  const zones = new Map<number, string[]>();
  for (const [zone, ranges] of Object.entries(table)) {
    for (const range of ranges.split(/\s+/)) {
      const last = Number(range.slice(-3));
      for (let prefix = Number(range.slice(0, 3)); prefix <= last; prefix += 1)
        zones.getOrInsert(prefix, []).push(zone);
    }
  }
  return zones;
}

const zonesByZipPrefix = indexZonesByPrefix(ZIP_PREFIXES);
const zonesByAreaCode = indexZonesByPrefix(AREA_CODES);

/** The zones of both `zip` and `phone`, since people move. A null `zip` or an unmapped value yields every US zone. */
export function inferCustomerTimeZones(
  { zip, phone }: { zip: string | null; phone: string | null },
  business: { country: string; timeZone: string },
): string[] {
  const zipZones =
    zonesByZipPrefix.get(Number(/^(\d{3})\d\d$/.exec(zip ?? "")?.[1])) ?? US_TIME_ZONES;
  const phoneZones =
    phone === null
      ? []
      : (zonesByAreaCode.get(Number(/^\+1(\d{3})/.exec(phone)?.[1])) ?? US_TIME_ZONES);
  // Other countries have five-digit postcodes too.
  const businessZones = business.country === "US" ? [] : [business.timeZone];
  return [...new Set([...zipZones, ...phoneZones, ...businessZones])];
}
