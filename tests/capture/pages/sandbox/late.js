seen.lateMs = performance.now();
