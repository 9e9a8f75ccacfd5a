package wide

import (
	"crypto/rand"

	"github.com/pharos-server/pharos/internal/apptest"
)

var accountWrites = []operation{
	op("SignUp", "", func(w *world) (*apptest.Client, vars) { return w.Client, vars{"input": newAccount()} }),
	op("SignIn", "", func(w *world) (*apptest.Client, vars) {
		return w.Client, vars{"login": w.newcomer().email, "password": password}
	}),
	op("SignOut", "", func(w *world) (*apptest.Client, vars) { return w.As(star), nil }),
	op("Refresh", "", func(w *world) (*apptest.Client, vars) {
		return w.Client, vars{"refreshToken": w.newcomer().refreshToken}
	}),
	op("EndSignIn", "", func(w *world) (*apptest.Client, vars) {
		client := w.newcomer().Client
		return client, vars{"id": w.do(client, "SignIns", nil).Get("nodes.0.id").String()}
	}),
	op("ChangePassword", "", byNewcomer(vars{"current": password, "next": password + "s"})),
	op("SendLink", "", byNewcomer(nil)),
	op("Verify", "", func(w *world) (*apptest.Client, vars) {
		w.newcomer()
		return w.Client, vars{"token": w.link.Load()}
	}),
	op("RequestReset", "", func(w *world) (*apptest.Client, vars) { return w.Client, vars{"email": w.newcomer().email} }),
	op("Reset", "", func(w *world) (*apptest.Client, vars) {
		w.do(w.Client, "RequestReset", vars{"email": w.newcomer().email})
		return w.Client, vars{"token": w.link.Load(), "newPassword": password}
	}),
	op("ChangeAddress", "", func(w *world) (*apptest.Client, vars) {
		return w.newcomer().Client, vars{"input": vars{"email": newAccount()["email"], "currentPassword": password}}
	}),
	op("SaveProfile", "", func(w *world) (*apptest.Client, vars) {
		return w.as(star), vars{"input": vars{"introduction": rand.Text()}}
	}),
	op("SavePreferences", "", by(star, vars{"input": vars{"digest": false}})),
	op("SaveCard", "", by(star, vars{"input": vars{"isOn": true}})),
	op("Answer", "", by(star, vars{"answers": []vars{{"question": "FIELD", "text": "Shipping"}}})),
	op("ForgetSearch", "", by(reader, nil)),
	op("DeleteAccount", "", byNewcomer(vars{"password": password})),
	bulk("DeleteAccount", "with a thread", func(w *world) (*apptest.Client, vars) {
		leaving := w.newcomer()
		w.thread(leaving.id)
		return leaving.Client, vars{"password": password}
	}),

	op("Upload", "", func(w *world) (*apptest.Client, vars) {
		return w.newcomer().Client, vars{"file": apptest.PNG(w.b, 8, 8)}
	}),
	op("Describe", "", func(w *world) (*apptest.Client, vars) {
		client := w.newcomer().Client
		return client, vars{"id": client.Upload(apptest.PNG(w.b, 8, 8), "").Get("id").String(), "alt": "Night"}
	}),
	op("SetAvatar", "", func(w *world) (*apptest.Client, vars) {
		return w.as(star), vars{"imageId": w.as(star).Upload(apptest.PNG(w.b, 8, 8), "").Get("id").String()}
	}),

	op(`mutation($name: String!) { createUser(createUserInput: {userName: $name}) { id } }`, "createUser",
		func(w *world) (*apptest.Client, vars) { return w.as(admin), vars{"name": rand.Text()} }),
	op("ReportUser", "", byNewcomer(vars{"id": hermit, "category": "SPAM"})),
	op("ReportTweet", "", byNewcomer(vars{"id": lifeEvent, "category": "SPAM"})),
	op("Dismiss", "", func(w *world) (*apptest.Client, vars) { return w.as(admin), vars{"id": w.report()} }),
	op("Uphold", "", func(w *world) (*apptest.Client, vars) { return w.as(admin), vars{"id": w.report(), "reason": "Spam"} }),
	op("TakeDown", "", func(w *world) (*apptest.Client, vars) {
		return w.as(admin), vars{"id": w.post(w.as(hermit)), "reason": "Spam"}
	}),
	op("Suspend", "", suspect),
	op("LiftSuspension", "", after("Suspend", suspect)),
	bulk("MakeAnnouncement", "to everyone", by(admin, vars{"title": "News", "text": "We have moved"})),
	bulk("SendDigest", "to everyone", func(w *world) (*apptest.Client, vars) {
		w.execute("DELETE FROM schedules") // or it would be refused for an hour
		return w.as(admin), nil
	}),
}

func suspect(w *world) (*apptest.Client, vars) {
	return w.as(admin), vars{"id": w.newcomer().id, "reason": "Spam"}
}
