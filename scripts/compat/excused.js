// What the pages use though one of the oldest browsers lacks it, and why nobody is the worse.
// An entry covers the parts of its feature. One that isn't needed fails the check.

export const EXCUSED = {
  "api.HTMLElement.focus.options_preventScroll_parameter":
    "The page scrolls to what has the focus.",
  "api.Navigator.share": "Share is shown only where it exists.",
  "api.Navigator.wakeLock": "The screen dozes off as usual.",
  "api.Notification": "Without it, asking for alerts says that this browser has none.",
  "api.PushManager": "As for Notification.",
  "api.PushSubscription": "As for Notification.",
  "api.ServiceWorkerRegistration.pushManager": "As for Notification.",
  "api.ServiceWorkerRegistration.showNotification":
    "Only a browser that has it is sent alerts. Firefox replaces an earlier one without a sound.",
  "api.WakeLock": "The screen dozes off as usual.",
  "css.properties.align-content.start":
    "Safari lacks it only in flex layout, and we use it in grids.",
  "css.properties.cursor": "A touch screen has no cursor.",
  "css.properties.overscroll-behavior": "The table can be pulled a little, and springs back.",
  "css.properties.text-wrap": "Lines break less evenly.",
  "html.elements.link.rel.icon": "iOS uses the apple-touch-icon.",
  "html.elements.link.rel.manifest": "Only for installing.",
  "html.elements.meta.name.theme-color": "The browser's bar keeps its own colour.",
  "html.elements.meta.name.viewport": "Only phones need it.",
  "html.global_attributes.autocapitalize": "Only on-screen keyboards need it.",
  "html.global_attributes.autocorrect": "Only iOS needs telling not to respell cards and codes.",
  "html.global_attributes.autofocus": "A touch screen needs no focus.",
};
