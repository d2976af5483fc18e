/* outer /* inner */
const a = 1;
