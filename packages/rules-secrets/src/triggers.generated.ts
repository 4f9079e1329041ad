// Written by tooling/checks/generated.test.ts. Working this out in each process would take longer than a whole build.
// biome-ignore format: generated
export const TRIGGERS: { visible: string; hidden: string } = {"visible":":Kuvr]1110jc`gH110h`]|800{rhhO00qpta?111h^hjI111xmv{3111{wlxI111r_gu0111lwqy<111hlu^B112ia|`J2234brgp9113dr{xL113j_coG114`luoE114wonuG115pawj?115eomy3115hi|t;115ho_p<115suwbJ116_clkI00izu`G117xuy^3117ud|sA118cdab2109900010011011022012033013044014055015066016077017088028090","hidden":"000"};
