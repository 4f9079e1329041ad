// Written by tooling/checks/generated.test.ts. Working this out in each process would take longer than a whole build.
// biome-ignore format: generated
export const TRIGGERS: { visible: string; hidden: string; isStrict: boolean } = {"visible":":Koi_l:00ax^fJ00iajeF00ivi_<110|egyL110cnsxH116kbiq6111|coa6111u|na6111x^ya6111i`^q6111y]cu;111vcecC112z{hv>2234b`w{B113itwmD113ui_nN114aftgJ114vhv2115znhv2115gbhv2115^jhv2115bmnwF115n|ak:117zoci;118wtyp2117kp{dB109900001001110110222012033301304440140555015066601607770170898028090","hidden":"000","isStrict":false};
