// Fingerprints of published definitions. stand_ins_table.mjs writes this file.
#pragma once

#include <stdint.h>

// clang-format off
// Ours stand in for these.
static const uint64_t REPLACED[] = {
    0x00db644135a165d3, 0x03637873059e1a7b, 0x048a36fd98619377, 0x078e397dfac6d073,
    0x08d5e2ff152c7779, 0x0a8b8f3c610176ca, 0x0b334f7e0b978a0e, 0x0d61541823e5e988,
    0x10063bf00d62c340, 0x107d3921ed26b5f9, 0x126300dcf6198c57, 0x1554bb31f42184cb,
    0x16a5d533e2c1b540, 0x17da20ef8b78ecd4, 0x1b1a68ab87cdecb8, 0x1e4bb33f2c67cb42,
    0x1e8d72f930a1db8c, 0x1f0772b38595c332, 0x1f8d1de5d70275d8, 0x1fbbc00d2e91f38c,
    0x20fcbea52fd2d49f, 0x2207b5c9941dadcf, 0x238d037bf84b6fd2, 0x238f6eebaf866b97,
    0x2539c29fd4444212, 0x25739f4d240951cb, 0x25e15a5f6426e04f, 0x26567d2cac200861,
    0x28c5149603d5102c, 0x29dd82e89c8cc1c7, 0x2a049fb4796fdc32, 0x2a5bc186e6290c85,
    0x2b27858650c07231, 0x2dfd356271be8721, 0x2f01dfd23fc33ede, 0x30bc384880222bf8,
    0x30c00c5332ced91d, 0x3589db3d5f517b8e, 0x36443f74810a1c26, 0x36bb18e869fb5d9a,
    0x38b65f0e11004a88, 0x3924243235972c47, 0x396c486759fde05e, 0x3bd41ddac91d8bd6,
    0x3d52c066b3678200, 0x3e6b0a37cde9d83c, 0x3ef030b4c093b81d, 0x3fbca86f94906846,
    0x41a2ace59f294ced, 0x432981eeeea9ae8a, 0x4640c8d13616fbd0, 0x49826531f04c1f0b,
    0x4a4ffe352cb14bb9, 0x4c0d21082b7de442, 0x53d793ba86689e98, 0x548fb3f39c93a57f,
    0x5570bf0e9f0d2e87, 0x55ed120906305c22, 0x58d42f2f1f2a9415, 0x5f4086851452371c,
    0x60081fe421697073, 0x60dd7d3b204b12c6, 0x6346577ce6504acb, 0x6346847ce6509742,
    0x64db81c19cd5976e, 0x652f4124294a2503, 0x65e39a4803fec91c, 0x67264f7df71d4728,
    0x6767f509c0a75280, 0x6799fb8ce85ba001, 0x681b3d9897eb7d43, 0x69fbfd73fdd5b94c,
    0x6a5a96d267467b46, 0x6ab9fbefdb36e9a5, 0x6b2b3dba2c2f249f, 0x6bbb8ff09b8fe187,
    0x6bfb7fa7626fdc8f, 0x6ef550878bf321ef, 0x71bd402a05e62997, 0x75b2fc3dc7d2af84,
    0x769814bbf78ae87e, 0x775faaab1b35437e, 0x79070508a8c653af, 0x7f4557b21794873d,
    0x80b2a761855ba82a, 0x832a942f338d1151, 0x84edd1dcece433ac, 0x863524d62d817697,
    0x887afbbaf45a731f, 0x8b7d38a650a7c9e9, 0x9001bc24e57f5d14, 0x90133eb439b8e9b7,
    0x9112c387963fd8ce, 0x91708cb02a417fcf, 0x9234bd45622f02e3, 0x94433ae771f121c4,
    0x94d56eb9aede2638, 0x95097d00060d88fd, 0x96275c55e67ba0f2, 0x969cc126e6ec279b,
    0x981387a02685667d, 0x98b9a2d70bc081b4, 0x995222b525ec4548, 0x9a8bfae85d2ebcfc,
    0x9d7b22e3bc37eae3, 0x9db027a1bea641f1, 0x9e150a2cfc21b654, 0xa097d1044a2ba961,
    0xa0c21e541dd08b81, 0xa28256314da01cd2, 0xa42cb4340c75248f, 0xa5e69522268b2f5d,
    0xa612b81c1c7f8afc, 0xa714dbb9c99d5f3e, 0xa7190dbd03fbb13b, 0xa8dbc941270d13cf,
    0xb2f2a6cff6d9377f, 0xb3638420c201067f, 0xb3faf7a92b877bf0, 0xb68ac9cdd9eefc83,
    0xb6c8321364280706, 0xb6eaf8ad23ed3490, 0xbbc1f3bc64a9b592, 0xbc75a46a31c2730c,
    0xbcd903bf86132c86, 0xbed30cc0fe74a86c, 0xc13455607aa683c2, 0xc556a92483ef41e9,
    0xc5ceaf882077518c, 0xc6aa383180495514, 0xc6be3a6275d412c8, 0xc940f2a037b2c31c,
    0xca9fbe9ab18ead7d, 0xcb6d4c41acc98538, 0xcbdbf2c9d199da79, 0xccaeb282bcc8123c,
    0xcf6a214c42d30a20, 0xd05cf02db444fe8c, 0xd5429b4d27184649, 0xd7a6d33e80602dbf,
    0xd8056169edb5a161, 0xdd555861998f6f5f, 0xdeea93c7c9720b79, 0xdfe0c592cdb98a50,
    0xe0d750b68a5e271b, 0xe292fd52f85e76ef, 0xe36ed21d5b97c8a7, 0xe3b6bda71789fcc6,
    0xe44cace8e61bc183, 0xe4a92c0ff6c00122, 0xe53c7d1223137a39, 0xe6ae2919b0a41595,
    0xe716f543a79e1c44, 0xe77064d2707b02a3, 0xe7f6c29b7d01309b, 0xea5d5145daf60808,
    0xeaad61040663e22c, 0xeb15518e95900bed, 0xebb69cb00109d731, 0xebd0d1bd6dbfad6d,
    0xef4ceba1e0571b4e, 0xf044e3c7a4a13e3f, 0xf065f376b8739c1d, 0xf1f06119099009e1,
    0xf2551ecd4a1add72, 0xf769c4daf3e79081, 0xf78cb1733c7605e0, 0xf956665957edc64a,
    0xfa0285fa6c46e8b4, 0xfa5110611691d29d, 0xfb27127a31f171f4, 0xfc138282ba019b85,
    0xfc4eac9443d061da, 0xfe824f0746886379,
};

// Those use these.
static const uint64_t USED_BY_REPLACED[] = {
    0x0062425ab93d71e6, 0x05bdb64e3ab804d2, 0x0a6faa5e740e3b26, 0x0f1d4be37ada1c48,
    0x15bcdab84298504d, 0x1b945115be3cb44f, 0x1d6f6a5a08078bfb, 0x21feed6ddbfbd3f3,
    0x2380701cf743349a, 0x2822f4d19e8f297b, 0x284951b48f1385c1, 0x2dba4e563605ddcf,
    0x3225200f07de5a1b, 0x36a85ad6fa9b261b, 0x3aa09d31dcdb561b, 0x3b01040c35a32db4,
    0x47c33dd714d4a83a, 0x4c7f2e11f905ff43, 0x4fa1a9d1c57ea72b, 0x574262a7daa16fe1,
    0x614e0b0c56a65e71, 0x69904c9434ed23e5, 0x6def735592ec0bdb, 0x81c437e9f134dab9,
    0x918da0a2b3c1bce7, 0x91db7a03efade289, 0x98112607128099ad, 0x99b1dfb5d1f41179,
    0x9a20dad1311b169b, 0xa3b7295ce4793710, 0xa5191630ab65f663, 0xa6f4994ae4d56fe0,
    0xb0065b419b7a1e06, 0xbea1dfbe18378cdf, 0xc1d83019a51dce28, 0xc217c4213b8b4935,
    0xc83d05930c21f220, 0xcc9f2a7fb3bf07f5, 0xd3266d8b9a38e661, 0xd7f6e4ee090beb7f,
    0xe465e04b1622dda7, 0xe6d6875a667b5023, 0xf328d138f4bb16d7, 0xf7316d8eaf4fc422,
    0xfd0573c81ef0e51d,
};

// These are published with bodies that are not their meaning.
static const char *const PLACEHOLDERS[] = {
    "Naturals!Nat", "Naturals!+", "Naturals!-",
    "Naturals!*", "Naturals!^", "Naturals!<",
    "Naturals!>", "Naturals!=<", "Naturals!>=",
    "Naturals!%", "Naturals!\\div", "Naturals!..",
    "Integers!Int", "TLC!Print", "TLC!PrintT",
    "TLC!JavaTime", "TLC!TLCGet", "TLC!TLCSet",
    "TLC!Any", "TLCExt!TLCGetOrDefault", "TLCExt!Trace",
    "TLCExt!CounterExample", "TLCExt!ToTrace", "TLCExt!TLCDefer",
    "TLCExt!TLCFP", "TLCExt!TLCEvalDefinition", "Json!JsonSerialize",
    "Json!JsonDeserialize", "Json!ndJsonSerialize", "Json!ndJsonDeserialize",
    "IOUtils!IOSerialize", "IOUtils!IODeserialize", "IOUtils!Serialize",
    "IOUtils!Deserialize", "IOUtils!IOExec", "IOUtils!IOEnvExec",
    "IOUtils!IOExecTemplate", "IOUtils!IOEnvExecTemplate", "IOUtils!IOEnv",
    "CSV!CSVWrite", "CSV!CSVWriteRecord", "CSV!CSVRead",
    "CSV!CSVRecords", "SVG!SVGElemToString", "SVG!NodeOfRingNetwork",
    "SVG!NodesOfDirectedMultiGraph", "GraphViz!DotDiGraph", "Statistics!ChiSquare",
    "Apalache!Gen",
};
// clang-format on
