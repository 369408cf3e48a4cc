// Keeps an <img> showing the camera's latest picture. The camera makes them only while asked.

const PAUSE_MS = 120;

export async function showPictures(image, isWanted) {
  let serial = "";
  for (;;) {
    let pause = PAUSE_MS;
    try {
      if (!document.hidden && isWanted()) {
        const response = await fetch(`/api/camera/picture?have=${serial}`);
        if (response.status === 200) {
          serial = response.headers.get("X-Picture");
          const old = image.src;
          image.src = URL.createObjectURL(await response.blob());
          image.hidden = false;
          URL.revokeObjectURL(old);
        }
      }
    } catch {
      pause = 2000; // offline, which the page already says
    }
    await new Promise((resume) => setTimeout(resume, pause));
  }
}

export const canThrow = (camera) => camera.running && ["demo", "clip"].includes(camera.kind);
