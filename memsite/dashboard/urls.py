from memsite.dashboard.views import account

urlpatterns = account.urlpatterns
