import { FACTOR } from "./factor.js";
onmessage = ({ data }) => postMessage(data * FACTOR);
