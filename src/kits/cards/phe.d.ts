declare module "phe" {
  const phe: {
    evaluateCardCodes(codes: number[]): number;
    handRank(value: number): number;
  };
  export default phe;
}
